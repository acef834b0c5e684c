package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"teaser": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir+"/stored", os.DirFS("testdata/stored")) }})
}

// exits runs a command, and checks its exit status: exits 2 teaser solve nothing
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := statusOf(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func statusOf(err error) int {
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// needs skips a test that needs a missing program, unless this is CI.
func needs(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(program, "is not on the PATH")
	}
}

// shell runs a script in a folder, and returns all that it writes.
func shell(t *testing.T, program, folder, script string) (output string, status int) {
	command := exec.CommandContext(t.Context(), program, "-c", script)
	command.Dir = folder
	data, err := command.CombinedOutput()
	return string(data), statusOf(err)
}

func TestCompletion(t *testing.T) {
	for program, script := range map[string]string{
		"bash": `source <(teaser completion bash); COMP_WORDS=(teaser solve square-dance-); COMP_CWORD=2; _teaser; echo $COMPREPLY`,
		"zsh":  `compdef() { :; }; _arguments() { eval "${${@[-1]}##*:}"; }; _files() { :; }; compadd() { print ${(M)@:#square-dance-*}; }; source <(teaser completion zsh); words=(teaser solve square-dance-); CURRENT=3; _teaser`,
		"fish": `teaser completion fish | source; complete -C 'teaser solve square-dance-'`,
	} {
		t.Run(program, func(t *testing.T) {
			needs(t, program)
			if got := fmt.Sprint(shell(t, program, t.TempDir(), script)); got != "square-dance-argument\n0" {
				t.Errorf("%q", got)
			}
		})
	}
}
