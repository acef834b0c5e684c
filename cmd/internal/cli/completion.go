package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

// completion is what can follow one command.
type completion struct {
	command
	flags   []*pflag.Flag
	library bool // its arguments may be names in the library
}

func completions() (list []completion) {
	for _, c := range commands() {
		scratch, entry := &session{}, completion{command: c, library: strings.HasPrefix(c.arguments, "PUZZLE") || c.name == "show"}
		scratch.newFlags(c)
		scratch.flags.VisitAll(func(f *pflag.Flag) { entry.flags = append(entry.flags, f) })
		list = append(list, entry)
	}
	return list
}

func choicesOf(f *pflag.Flag) string {
	if p, ok := f.Value.(*parsed); ok {
		return strings.Join(p.choices, " ")
	}
	return ""
}

func defineCompletion(s *session) func(context.Context, []string) error {
	return func(_ context.Context, args []string) error {
		write, known := map[string]func(*strings.Builder){"bash": completeBash, "zsh": completeZsh, "fish": completeFish}[strings.Join(args, " ")]
		if !known {
			return errors.New("`completion` takes one of bash, zsh and fish")
		}
		var script strings.Builder
		write(&script)
		_, err := io.WriteString(s.stdout, script.String())
		return err
	}
}

func completeBash(w *strings.Builder) {
	var names []string
	w.WriteString("_teaser() {\n  local word=${COMP_WORDS[COMP_CWORD]} words= flags=\n  case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]}\" in\n")
	for _, c := range completions() {
		flags := []string{"--help"}
		for _, f := range c.flags {
			if flags = append(flags, "--"+f.Name); choicesOf(f) != "" {
				fmt.Fprintf(w, "    '%s --%s') words='%s' ;;\n", c.name, f.Name, choicesOf(f))
			}
		}
		words := ""
		if names = append(names, c.name); c.library {
			words = "$(teaser list --names)"
		} else if c.name == "completion" {
			words = "bash zsh fish"
		}
		fmt.Fprintf(w, "    '%s '*) flags='%s' words=\"%s\" ;;\n", c.name, strings.Join(flags, " "), words)
	}
	fmt.Fprintf(w, "  esac\n  [[ $word == -* ]] && words=$flags\n  ((COMP_CWORD == 1)) && words='%s --help --version'\n", strings.Join(names, " "))
	w.WriteString("  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F _teaser teaser\n")
}

// plainWords leaves out what a shell would read as more than text.
func plainWords(text string) string {
	return strings.NewReplacer("'", "", "`", "", ":", ",", "[", "", "]", "").Replace(text)
}

func completeZsh(w *strings.Builder) {
	w.WriteString("#compdef teaser\n_teaser() {\n  if (( CURRENT == 2 )); then\n    local -a commands=(\n")
	for _, c := range completions() {
		fmt.Fprintf(w, "      '%s:%s'\n", c.name, plainWords(c.summary))
	}
	w.WriteString("    )\n    _describe command commands\n    return\n  fi\n  shift words\n  (( CURRENT-- ))\n  case $words[1] in\n")
	for _, c := range completions() {
		fmt.Fprintf(w, "    %s) _arguments", c.name)
		for _, f := range c.flags {
			value := ""
			if choicesOf(f) != "" {
				value = ":value:(" + choicesOf(f) + ")"
			} else if f.NoOptDefVal == "" {
				value = ":value:_files"
			}
			fmt.Fprintf(w, " '*--%s[%s]%s'", f.Name, plainWords(f.Usage), value)
		}
		if c.library {
			w.WriteString(" '*:puzzle:{_files; compadd $(teaser list --names)}' ;;\n")
		} else {
			w.WriteString(" '*:file:_files' ;;\n")
		}
	}
	w.WriteString("  esac\n}\nif [[ $funcstack[1] == _teaser ]]; then _teaser \"$@\"; else compdef _teaser teaser; fi\n")
}

func completeFish(w *strings.Builder) {
	for _, c := range completions() {
		fmt.Fprintf(w, "complete -c teaser -n __fish_use_subcommand -f -a %s -d '%s'\n", c.name, plainWords(c.summary))
		within := fmt.Sprintf("complete -c teaser -n '__fish_seen_subcommand_from %s'", c.name)
		if c.library {
			fmt.Fprintf(w, "%s -a '(teaser list --names)'\n", within)
		}
		for _, f := range c.flags {
			value := ""
			if choicesOf(f) != "" {
				value = " -x -a '" + choicesOf(f) + "'"
			} else if f.NoOptDefVal == "" {
				value = " -r"
			}
			fmt.Fprintf(w, "%s -l %s%s -d '%s'\n", within, f.Name, value, plainWords(f.Usage))
		}
	}
}
