//go:build !js

package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Install installs a zip file, a folder, or a zip file at an http or https address.
func Install(ctx context.Context, source string, o Options) ([]Game, error) {
	if err := o.checkGame(); err != nil { // before a long download
		return nil, err
	}
	from := o.fromDisk
	if isAddress(source) {
		from = o.fromServer
	}
	games, err := from(ctx, source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return games, nil
}

func (o *Options) fromDisk(ctx context.Context, name string) ([]Game, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if info.IsDir() {
		return Folder(ctx, filepath.Base(name), os.DirFS(name), *o)
	}
	return Zip(ctx, filepath.Base(name), file, info.Size(), *o)
}

func (o *Options) fromServer(ctx context.Context, address string) ([]Game, error) {
	file, err := os.CreateTemp("", "temblor-*.zip")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }() // it has served its turn
	name, err := o.download(ctx, address, file)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	return Zip(ctx, name, file, size, *o)
}

func isAddress(source string) bool {
	scheme, _, ok := strings.Cut(strings.ToLower(source), "://")
	return ok && (scheme == "http" || scheme == "https")
}

// download copies what is at an address, and returns the name that the server gives it.
func (o *Options) download(ctx context.Context, address string, to io.Writer) (name string, err error) {
	// A slow line may take as long as it likes, if it does not stop.
	patience := cmp.Or(o.Stall, time.Minute)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the server has sent nothing for %v", patience)) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	request.Header.Set("User-Agent", "Temblor")
	request.Header.Set("Accept-Encoding", "identity") // so that the length is known
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return "", failure.Err // the caller names the address
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	tooLarge := fmt.Errorf("is larger than the limit of %d bytes", int64(MaxDownload))
	if response.ContentLength > MaxDownload {
		return "", tooLarge
	}
	alive := writerFunc(func() error { watchdog.Reset(patience); return nil })
	size, err := io.Copy(io.MultiWriter(to, o.progress("Downloading", response.ContentLength), alive), io.LimitReader(response.Body, MaxDownload+1))
	if err != nil {
		return "", fmt.Errorf("the download broke off after %d bytes: %w", size, cmp.Or(context.Cause(ctx), err))
	} else if size > MaxDownload {
		return "", tooLarge
	}

	_, disposition, _ := mime.ParseMediaType(response.Header.Get("Content-Disposition")) // most servers send none
	asked := request.URL.Path
	if path.Ext(asked) != ".zip" { // a script that leads to the file
		asked = response.Request.URL.Path
	}
	return path.Base(cmp.Or(disposition["filename"], asked)), nil
}
