// Package playground is the page, and a server that runs what it sends, for the user of this machine alone.
package playground

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/teaser/teaser/cmd/internal/jobs"
)

// Limits on requests.
const (
	maxRuns      = 2 // at once
	maxLints     = 2
	queueTime    = time.Second // for a run that has just been stopped to wind down
	transferTime = 10 * time.Second
)

type server struct {
	jobs.Limits
	runs, lints chan struct{}
}

// Serve answers on a listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, limits jobs.Limits) error {
	web := &http.Server{Handler: Handler(limits), ReadTimeout: transferTime, IdleTimeout: time.Minute,
		MaxHeaderBytes: 32 << 10,
		BaseContext:    func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })() // Serve reports how it ended
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return context.Cause(ctx)
}

// Handler returns the playground's routes, behind its guards.
func Handler(limits jobs.Limits) http.Handler {
	s, mux := &server{limits, make(chan struct{}, maxRuns), make(chan struct{}, maxLints)}, http.NewServeMux()
	mux.HandleFunc("GET /", serveFile)
	mux.HandleFunc("POST /api/{job}", s.run)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; "+
			"style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		if !fromOwnPage(r) {
			http.Error(w, "The playground answers only its own page, at a loopback address.", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// fromOwnPage refuses another site's page, and a name of another site that has been pointed at this machine.
func fromOwnPage(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	origin := r.Header.Get("Origin")
	return (host == "localhost" || net.ParseIP(host).IsLoopback()) && (origin == "" || origin == "http://"+r.Host)
}

func readRequest(w http.ResponseWriter, r *http.Request) (asked jobs.Request, ok bool) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		http.Error(w, "The request must be JSON.", http.StatusUnsupportedMediaType)
		return asked, false
	}
	// Reading to the end is what lets the server notice when the page goes.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, jobs.MaxRequestBytes))
	if tooLarge := (*http.MaxBytesError)(nil); errors.As(err, &tooLarge) {
		http.Error(w, jobs.TooLarge, http.StatusRequestEntityTooLarge)
		return asked, false
	}
	if asked, ok = jobs.Read(body); err != nil || !ok {
		http.Error(w, "The request is not well formed.", http.StatusBadRequest)
		return asked, false
	}
	return asked, true
}

func (s *server) run(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("job")
	if !jobs.Exists(name) {
		http.NotFound(w, r)
		return
	}
	asked, ok := readRequest(w, r)
	if !ok {
		return
	}
	places := s.runs
	if name == jobs.Lint {
		places = s.lints
	}
	select {
	case places <- struct{}{}:
		defer func() { <-places }()
	case <-time.After(queueTime):
		http.Error(w, "The playground is busy with other runs. Stop one, or try again soon.",
			http.StatusTooManyRequests)
		return
	}
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	w.Header().Set("Content-Type", "application/x-ndjson")
	control := http.NewResponseController(w)
	jobs.Run(ctx, name, asked, s.Limits, func(m jobs.Message) {
		_ = control.SetWriteDeadline(time.Now().Add(transferTime)) // without one, the write is only slower to fail
		if json.NewEncoder(w).Encode(m) != nil || control.Flush() != nil {
			stop()
		}
	})
}

// serveFile answers with one of Files.
func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	switch {
	case name == "api/library":
		name = "library.json"
	case name == "" || strings.HasSuffix(name, "/"):
		name += "index.html"
	}
	if files, err := Files(); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	} else if data, found := files[name]; found {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	} else {
		http.NotFound(w, r)
	}
}
