package local

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const stallTimeout = time.Minute

var errStalled = fmt.Errorf("nothing arrived for %v", stallTimeout)

// Hub is Hugging Face, or the mirror that HF_ENDPOINT names.
func Hub() (*url.URL, error) {
	hub, err := url.Parse(cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), "https://huggingface.co"))
	if err != nil || hub.Host == "" || (hub.Scheme != "http" && hub.Scheme != "https") {
		return nil, errors.New("HF_ENDPOINT must start with http:// or https://")
	}
	return hub, nil
}

// Download fetches the file into dir, going on from where an earlier try stopped.
func (w Weights) Download(ctx context.Context, hub *url.URL, dir string, progress func(string)) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(w.Path(dir) + ".lock")
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, fmt.Errorf("another cc4u is downloading %s; try again when it has finished", w.Title))
	}
	defer lock.Close()
	if w.IsIn(dir) {
		return nil
	}

	partial := w.Path(dir) + ".part"
	if err := w.fetch(ctx, hub, partial, progress); err != nil {
		if request, ok := errors.AsType[*url.Error](err); ok {
			err = request.Err // its URL is signed, and several lines long
		}
		return cmp.Or(ctx.Err(), fmt.Errorf("downloading %s from %s failed (%w); run cc4u again to resume, "+
			"or set HF_ENDPOINT to a mirror such as https://hf-mirror.com", w.Title, hub.Host, err))
	}
	progress("checking " + w.Title)
	switch sum, err := hashOf(partial); {
	case err != nil:
		return err
	case sum != w.SHA256:
		return errors.Join(fmt.Errorf("what %s sent is not %s (its SHA-256 differs); try again, or change HF_ENDPOINT", hub.Host, w.Title), os.Remove(partial))
	}
	return os.Rename(partial, w.Path(dir))
}

// fetch brings the partial file to its full size.
func (w Weights) fetch(ctx context.Context, hub *url.URL, partial string, progress func(string)) (err error) {
	var have int64
	if info, err := os.Stat(partial); err == nil {
		have = info.Size()
	}
	if have >= w.Size {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stallTimeout, func() { cancel(errStalled) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, hub.JoinPath(w.Repo, "resolve", w.Revision, w.File).String(), nil)
	if err != nil {
		return err
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	mode := os.O_APPEND
	switch {
	case strings.Contains(response.Header.Get("Content-Type"), "html") && response.StatusCode < 300:
		return errors.New("it sent a web page") // such as a network's login page, which must not replace what we have
	case response.StatusCode == http.StatusOK: // this server can't resume
		mode, have = os.O_TRUNC, 0
	case response.StatusCode != http.StatusPartialContent:
		return errors.New(response.Status)
	}

	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	meter := &meter{weights: w, have: have, shown: -1, progress: progress, watchdog: watchdog}
	if _, err = io.CopyN(io.MultiWriter(file, meter), response.Body, w.Size-have); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// meter reports each new percent, and holds off the watchdog.
type meter struct {
	weights     Weights
	have, shown int64
	progress    func(string)
	watchdog    *time.Timer
}

func (m *meter) Write(p []byte) (int, error) {
	m.watchdog.Reset(stallTimeout)
	m.have += int64(len(p))
	if percent := 100 * m.have / m.weights.Size; percent != m.shown {
		m.shown = percent
		m.progress(fmt.Sprintf("downloading %s: %d%% of %s", m.weights.Title, percent, gigabytes(m.weights.Size)))
	}
	return len(p), nil
}

func hashOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
