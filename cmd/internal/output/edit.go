package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CanEdit says why Edit would be refused, so that a command can stop before it
// has changed any file.
func CanEdit(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return withoutPath(err)
	}
	// The superuser could write it all the same.
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return withoutPath(err)
	}
	return file.Close()
}

// Edit changes the text of a user's own file from before to after. It writes in
// place, because a rename would lose the file's hard links, owner and access list.
// A copy stands beside the file meanwhile, in case the write fails halfway.
func Edit(path string, before, after []byte) error {
	backup, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.orig")
	if err != nil {
		return fmt.Errorf("cannot keep a copy beside it: %w", withoutPath(err))
	}
	_, err = backup.Write(before)
	if err = errors.Join(err, backup.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot keep a copy beside it: %w", err), os.Remove(backup.Name()))
	}
	err = writeInPlace(path, after)
	if err != nil && !holds(path, before) && writeInPlace(path, before) != nil {
		return fmt.Errorf("%w; its old text is in %s", withoutPath(err), backup.Name())
	}
	return errors.Join(withoutPath(err), os.Remove(backup.Name()))
}

// writeInPlace truncates last, so that the old text's space is there to restore it in.
func writeInPlace(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Truncate(int64(len(data)))
	}
	return errors.Join(err, file.Close())
}

func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
