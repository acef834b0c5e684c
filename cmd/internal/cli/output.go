package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// output is where results go: standard output, or a file that is not touched until there is something to put in it.
type output struct {
	sync.Mutex
	path   string
	file   *os.File
	writer *bufio.Writer
	header string // goes before the first line that is streamed
	timer  *time.Timer
}

const bufferSize = 1 << 16

func newOutput(path string, stdout *os.File) (*output, error) {
	if path == "" {
		return &output{writer: bufio.NewWriterSize(stdout, bufferSize)}, nil
	}
	// A long run must not find out at its end that there is nowhere to write.
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, os.ErrNotExist) {
		if probe, err = os.CreateTemp(filepath.Dir(path), ".teaser"); err == nil {
			defer os.Remove(probe.Name())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return &output{path: path}, probe.Close()
}

func (o *output) write(data []byte) (int, error) {
	if o.writer == nil {
		if err := o.rewind(0); err != nil {
			return 0, err
		}
	}
	return o.writer.Write(data)
}

func (o *output) Write(data []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	return o.write(data)
}

// stream writes a line, and sees that it goes out soon even if no more follow.
func (o *output) stream(line []byte) error {
	o.Lock()
	defer o.Unlock()
	if o.header != "" {
		line, o.header = append([]byte(o.header), line...), ""
	}
	if o.timer == nil {
		o.timer = time.AfterFunc(100*time.Millisecond, func() { _ = o.flush() }) // the writer keeps the error for the next call
	}
	_, err := o.write(line)
	return err
}

func (o *output) flush() error {
	o.Lock()
	defer o.Unlock()
	if o.timer = nil; o.writer == nil {
		return nil
	}
	return o.writer.Flush()
}

// Sync makes all that was written last, and returns its length.
func (o *output) Sync() (int64, error) {
	if err := cmp.Or(o.flush(), o.file.Sync()); err != nil {
		return 0, err
	}
	return o.file.Seek(0, io.SeekCurrent)
}

// Rewind drops all but the first bytes of the file.
func (o *output) Rewind(length int64) error {
	o.Lock()
	defer o.Unlock()
	return o.rewind(length)
}

func (o *output) rewind(length int64) (err error) {
	if length == 0 {
		o.file, err = os.OpenFile(o.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	} else if info, missing := os.Stat(o.path); missing != nil || info.Size() < length {
		return fmt.Errorf("the checkpoint counts on %d bytes of members in %s, which are not there; put that file back, or delete the checkpoint to start again", length, o.path)
	} else if o.file, err = os.OpenFile(o.path, os.O_WRONLY, 0); err == nil {
		_, err = o.file.Seek(length, io.SeekStart)
		o.header, err = "", cmp.Or(err, o.file.Truncate(length))
	}
	if err == nil {
		o.writer = bufio.NewWriterSize(o.file, bufferSize)
	}
	return err
}

func (o *output) Close() error {
	if err := o.flush(); err != nil || o.file == nil {
		return err
	}
	return o.file.Close()
}
