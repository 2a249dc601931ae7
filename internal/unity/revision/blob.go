package revision

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"cc4u/internal/unity/yaml"
)

// blob is a file as git stores it.
type blob struct{ path, id string }

// read puts the blobs' contents into a map, through one git process.
func (r *repository) read(ctx context.Context, blobs []blob, contents map[string][]byte) error {
	if len(blobs) == 0 {
		return nil
	}
	var ids, stderr strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	cmd := r.command(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	cmd.Stdin, cmd.Stderr = strings.NewReader(ids.String()), &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	stream := bufio.NewReaderSize(stdout, 64<<10)
	for _, b := range blobs {
		if contents[b.path], err = readBlob(stream); err != nil {
			_, _ = cmd.Process.Kill(), cmd.Wait()
			return errors.Join(ctx.Err(), fmt.Errorf("git can't give the old %s (in a partial clone, fetch it first): %w %s", b.path, err, &stderr))
		}
	}
	return cmd.Wait()
}

// readBlob reads a size, a content and a line's end. It skips the content of a binary file.
func readBlob(stream *bufio.Reader) ([]byte, error) {
	var size int
	if _, err := fmt.Fscanln(stream, &size); err != nil {
		return nil, err
	}
	head, err := stream.Peek(min(size, yaml.SniffSize))
	if err != nil {
		return nil, err
	}
	content := []byte{}
	if size <= yaml.MaxSize && yaml.Sniff(head) != yaml.Binary {
		content = make([]byte, size)
	}
	if _, err := io.ReadFull(stream, content); err != nil {
		return nil, err
	}
	_, err = stream.Discard(size - len(content) + 1)
	return content, err
}
