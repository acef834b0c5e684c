package solve

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"
)

// Checkpoint says where and how often a run saves its progress.
type Checkpoint struct {
	Path  string
	Every time.Duration
	// Output, if set, is the file that the run's stream writes to. The checkpoint then
	// records its length instead of the members.
	Output Output
	Format string // of the lines in Output
}

// Output is a file of members that can be wound back.
type Output interface {
	// Sync makes all that was written last, and returns its length.
	Sync() (int64, error)
	// Rewind drops all but the first bytes, so that writing goes on from there.
	Rewind(length int64) error
}

var errNotSaved = errors.New("the checkpoint could not be saved")

// resume returns the run that the checkpoint holds, or nil if there is none.
func (r *run) resume() (*Stored, error) {
	if r.Checkpoint == nil {
		return nil, nil
	}
	s, err := r.readCheckpoint()
	if err != nil {
		return nil, fmt.Errorf("cannot go on from %s: %w; it is left as it is", r.Checkpoint.Path, err)
	}
	written := int64(0)
	if s != nil {
		written = s.Work.Written
	}
	if r.Checkpoint.Output != nil {
		if err := r.Checkpoint.Output.Rewind(written); err != nil {
			return nil, err
		}
	}
	if s == nil {
		return nil, nil
	}
	if err := r.restore(&s.Split); err != nil {
		return nil, err
	}
	return s, r.boundShard(&job{Split: &s.Split})
}

func (r *run) readCheckpoint() (*Stored, error) {
	data, err := os.ReadFile(r.Checkpoint.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var envelope Envelope
	if json.Unmarshal(data, &envelope) != nil {
		return nil, errors.New("it is damaged, or is not a teaser checkpoint")
	}
	s, err := envelope.open(checkpointFormat)
	if err != nil {
		return nil, err
	}
	switch task := r.task(); {
	case s.Text != task.Text:
		return nil, fmt.Errorf("it belongs to another puzzle, or to another version of %s", s.Name)
	case !maps.Equal(s.Set, task.Set) || s.Symmetry != task.Symmetry:
		return nil, errors.New("it was saved with another --set or --symmetry")
	case s.Listing != task.Listing:
		return nil, fmt.Errorf("it was saved by another command, which listed %q and not %q", s.Listing, task.Listing)
	case s.Shard != r.Shard:
		return nil, errors.New("it was saved with another --shard")
	case s.Listing != CountOnly && s.Split.Mode != Gather && s.Streamed != r.Checkpoint.Format:
		return nil, errors.New("it was saved with another --output or --format")
	case !s.fits(r.puzzle):
		return nil, errDamaged
	}
	return s, nil
}

// save writes the checkpoint, if there is one. The output reaches the disk first, so
// the checkpoint never counts members that a crash could lose.
func (e *execution) save() (err error) {
	if e.Checkpoint == nil {
		return nil
	}
	e.ledger.Lock()
	if e.Checkpoint.Output != nil && !e.ledger.keepsMembers {
		e.ledger.Written, err = e.Checkpoint.Output.Sync()
	}
	s := e.stored()
	e.ledger.Unlock()
	if err == nil {
		err = s.writeCheckpoint(e.Checkpoint.Path)
	}
	if err != nil {
		return fmt.Errorf("%w to %s: %w; the last good one is kept", errNotSaved, e.Checkpoint.Path, err)
	}
	return nil
}

// writeCheckpoint replaces a file so that a crash at any moment leaves the old one or the new.
func (s *Stored) writeCheckpoint(path string) error {
	envelope, err := s.seal(checkpointFormat)
	if err != nil {
		return err
	}
	// One fixed name, so that killed runs leave no litter.
	draft, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	if err = errors.Join(json.NewEncoder(draft).Encode(envelope), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		return folder.Close()
	}
	return nil
}
