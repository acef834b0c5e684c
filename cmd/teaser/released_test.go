//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var release = flag.String("release", "", "record what this tree promises in testdata/released, under this `name`")

// Each file in testdata/released has a line for each thing that one release promised.
func TestReleasedPromisesAreKept(t *testing.T) {
	t.Parallel()
	today := slices.Concat(goNames(t), flagsAndPuzzles(t), jsonFields(t))
	slices.Sort(today)
	today = slices.Compact(today)
	if *release != "" {
		record(t, filepath.Join("testdata/released", *release+".txt"), today)
	}
	files, _ := filepath.Glob("testdata/released/*.txt")
	if len(files) == 0 {
		t.Fatal("no release is recorded")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for promise := range strings.Lines(string(data)) {
			if _, kept := slices.BinarySearch(today, strings.TrimSpace(promise)); !kept {
				t.Errorf("%s promised: %s", file, promise)
			}
		}
	}
}

func record(t *testing.T, path string, promises []string) {
	if _, err := os.Stat(path); err == nil {
		t.Fatalf("%s is a release already", path)
	}
	if err := os.WriteFile(path, []byte(strings.Join(promises, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

func mustRun(t *testing.T, folder, script string) string {
	t.Helper()
	output, status := shell(t, "bash", folder, script)
	if status != 0 {
		t.Fatalf("%s: status %d\n%s", script, status, output)
	}
	return output
}

// goNames describes each exported name of the public packages, as the compiler sees it.
func goNames(t *testing.T) (lines []string) {
	compiled := map[string]string{}
	var public []string
	list := "go list -export -deps -f '{{.ImportPath}} {{.DepOnly}} {{.Export}}' " +
		"./model/... ./sat/... ./solvers/... ./puzzles/... 2>/dev/null"
	for line := range strings.Lines(mustRun(t, "../..", list)) {
		parts := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		compiled[parts[0]] = parts[2]
		if parts[1] == "false" && !strings.Contains(parts[0], "/internal/") {
			public = append(public, parts[0])
		}
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	for _, path := range public {
		p, err := reader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		_, short, _ := strings.Cut(path, "/teaser/")
		for _, name := range slices.DeleteFunc(p.Scope().Names(), func(s string) bool { return !token.IsExported(s) }) {
			for _, fact := range describe(p.Scope().Lookup(name)) {
				lines = append(lines, fmt.Sprintf("go %s.%s %s", short, name, fact))
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{"const " + typeText(object.Type()) + " = " + object.Val().ExactString()}
	case *types.TypeName:
		return describeType(object.Type())
	}
	return []string{typeText(object.Type())}
}

func describeType(named types.Type) []string {
	facts := []string{"type"}
	if types.Comparable(named) {
		facts = append(facts, "comparable")
	}
	for receiver, label := range map[types.Type]string{named: "method", types.NewPointer(named): "pointer method"} {
		for m := range types.NewMethodSet(receiver).Methods() {
			if m.Obj().Exported() {
				facts = append(facts, fmt.Sprint(label, " ", m.Obj().Name(), " ", typeText(m.Type())))
			}
		}
	}
	fields, isStruct := named.Underlying().(*types.Struct)
	if !isStruct {
		return append(facts, "of "+typeText(named.Underlying()))
	}
	for f := range fields.Fields() {
		if f.Exported() {
			facts = append(facts, fmt.Sprint("field ", f.Name(), " ", typeText(f.Type())))
		}
	}
	return facts
}

// typeText leaves out the names of parameters, which no caller depends on.
func typeText(t types.Type) string {
	if f, isFunc := t.(*types.Signature); isFunc {
		unnamed := func(named *types.Tuple) *types.Tuple {
			var list []*types.Var
			for v := range named.Variables() {
				list = append(list, types.NewParam(token.NoPos, nil, "", v.Type()))
			}
			return types.NewTuple(list...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func flagsAndPuzzles(t *testing.T) (lines []string) {
	commands := regexp.MustCompile(`(?m)^  ([a-z]+) `).FindAllStringSubmatch(mustRun(t, ".", "teaser --help"), -1)
	flags := regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S)?`)
	for _, command := range commands {
		lines = append(lines, "command "+command[1])
		for _, f := range flags.FindAllStringSubmatch(mustRun(t, ".", "teaser "+command[1]+" --help"), -1) {
			line := "flag " + command[1] + " " + f[2]
			if f[3] != "" {
				line += " VALUE"
			}
			lines = append(lines, line, strings.TrimSpace(line+" "+f[1]))
		}
	}
	for name := range strings.FieldsSeq(mustRun(t, ".", "teaser list --names")) {
		lines = append(lines, "puzzle "+name)
	}
	return lines
}

// jsonCommands between them write every field of the JSON in docs/cli.md.
var jsonCommands = []string{
	"teaser solve square-dance --json",
	"teaser solve lo-shu --all --format jsonl",
	"teaser count queens --set n=4..5 --format jsonl",
	"teaser count magic --estimate --json",
	"teaser count magic --json --shard 1/1 | teaser merge - --json",
	"teaser check difference-square-as-printed --json",
	"teaser check -e 'find' --json",
	"teaser explain lo-shu --json",
	"teaser explain lo-shu --goal 'sq[1, 1] = 2' --json",
	"teaser explain -e 'find x in 1..3; x > 5' --json",
	"teaser audit -e 'find x in 1..3; x > 1; x > 0' --json",
	"teaser list --json",
	"teaser generate 3 --json",
	"teaser generate 3 | teaser scan - --json",
	"teaser generate 4 | teaser scan - --size 4 --json",
}

// fuller has a command that writes the fields which another has only where they apply.
var fuller = map[string]string{"teaser explain lo-shu --json": "teaser explain lo-shu --all --json"}

func jsonFields(t *testing.T) (lines []string) {
	for _, command := range jsonCommands {
		output, _ := shell(t, "bash", ".", "("+command+"; "+cmp.Or(fuller[command], "true")+") 2>/dev/null")
		if output == "" {
			t.Fatalf("%s wrote nothing", command)
		}
		for in := json.NewDecoder(strings.NewReader(output)); in.More(); {
			var value json.RawMessage
			if err := in.Decode(&value); err != nil {
				t.Fatalf("%s: %v", command, err)
			}
			lines = appendFields(lines, "json "+command+": ", value)
		}
	}
	return lines
}

// appendFields adds the path and the type of each thing within a value.
func appendFields(lines []string, path string, value json.RawMessage) []string {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	kind := map[byte]string{'"': "string", 't': "boolean", 'f': "boolean", 'n': "null", '{': "object", '[': "array"}
	if json.Unmarshal(value, &object) == nil {
		for name, field := range object {
			lines = appendFields(lines, path+"."+name, field)
		}
	} else if json.Unmarshal(value, &array) == nil {
		for _, item := range array {
			lines = appendFields(lines, path+"[]", item)
		}
	}
	return append(lines, path+" "+cmp.Or(kind[value[0]], "number"))
}
