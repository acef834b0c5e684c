package playground

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// site has what a static site has besides, or in place of, the files of the server.
//
//go:embed site
var site embed.FS

// WriteSite writes the playground for a static host. It builds the engine with the go command, so it must be run within
// the module. It writes over its own files in the folder, and leaves any others.
func WriteSite(ctx context.Context, folder string) error {
	common, err := Files()
	if err != nil {
		return err
	}
	files := maps.Clone(common)
	entries, _ := fs.ReadDir(site, "site") // they are built in
	for _, entry := range entries {
		files[entry.Name()], _ = site.ReadFile("site/" + entry.Name())
	}
	if files["engine.wasm"], files["wasm_exec.js"], err = buildEngine(ctx); err != nil {
		return err
	}
	files["offline.js"] = append(manifest(files), files["offline.js"]...)
	for name, data := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		} else if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// buildEngine returns the engine, and the script of Go's that runs it.
func buildEngine(ctx context.Context) (engine, script []byte, err error) {
	scratch, err := os.MkdirTemp("", "teaser-site")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "engine.wasm")
	if _, err := goCommand(ctx, "build", "-trimpath", "-ldflags=-s -w", "-o", path,
		"github.com/teaser/teaser/cmd/internal/worker"); err != nil {
		return nil, nil, err
	}
	root, err := goCommand(ctx, "env", "GOROOT")
	if err == nil {
		script, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	}
	if err == nil {
		engine, err = os.ReadFile(path)
	}
	return engine, script, err
}

func goCommand(ctx context.Context, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}

// manifest tells the service worker what to keep. Any change to a file changes it, which makes browsers fetch them all.
func manifest(files map[string][]byte) []byte {
	names, digest := slices.Sorted(maps.Keys(files)), sha256.New()
	for _, name := range names {
		digest.Write(files[name])
	}
	list, _ := json.Marshal(names) // strings always marshal
	return fmt.Appendf(nil, "const version = \"%x\";\nconst files = %s;\n", digest.Sum(nil)[:8], list)
}
