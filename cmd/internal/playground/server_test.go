package playground

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/teaser/teaser/cmd/internal/jobs"
)

const endless = "find sq[6, 6] in 1..36; distinct(sq); same(sum(line) for line in lines(sq))"

func start(t *testing.T, limits jobs.Limits) *httptest.Server {
	s := httptest.NewServer(Handler(limits))
	t.Cleanup(s.Close)
	return s
}

var roomy = jobs.Limits{Time: time.Minute, Memory: 2e9, Jobs: 1}

func post(
	ctx context.Context, t *testing.T, url string, asked jobs.Request, adjust func(*http.Request),
) *http.Response {
	t.Helper()
	body, _ := json.Marshal(asked)
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(string(body)))
	r.Header.Set("Content-Type", "application/json")
	if adjust != nil {
		adjust(r)
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func TestGuards(t *testing.T) {
	s, small := start(t, roomy), jobs.Request{Text: "find x in 1..2"}
	header := func(name, value string) func(*http.Request) {
		return func(r *http.Request) { r.Header.Set(name, value) }
	}
	for _, c := range []struct {
		name   string
		asked  jobs.Request
		adjust func(*http.Request)
		want   int
	}{
		{"its own page", small, header("Origin", s.URL), http.StatusOK},
		{"another origin", small, header("Origin", "http://site.example"), http.StatusForbidden},
		{"an opaque origin", small, header("Origin", "null"), http.StatusForbidden},
		{"another host", small, func(r *http.Request) { r.Host = "127.0.0.1.site.example" }, http.StatusForbidden},
		{"a form", small, header("Content-Type", "text/plain"), http.StatusUnsupportedMediaType},
		{"too much text", jobs.Request{Text: strings.Repeat("#", jobs.MaxRequestBytes)}, nil,
			http.StatusRequestEntityTooLarge},
	} {
		if got := post(t.Context(), t, s.URL+"/api/solve", c.asked, c.adjust).StatusCode; got != c.want {
			t.Errorf("%s: status %d, want %d", c.name, got, c.want)
		}
	}
}

func TestRunsAreCappedAndEndWithTheirPage(t *testing.T) {
	s := start(t, roomy)
	page, leave := context.WithCancel(t.Context())
	for range maxRuns {
		post(page, t, s.URL+"/api/solve", jobs.Request{Text: endless}, nil)
	}
	status := func() int {
		return post(t.Context(), t, s.URL+"/api/solve", jobs.Request{Text: "true"}, nil).StatusCode
	}
	if got := status(); got != http.StatusTooManyRequests {
		t.Fatalf("a third run got status %d", got)
	}
	leave()
	for tries := 0; status() != http.StatusOK; tries++ {
		if tries > 10 {
			t.Fatal("the runs went on after their page had gone")
		}
	}
}

func TestLimitsEndARun(t *testing.T) {
	for want, limits := range map[string]jobs.Limits{
		"time limit":   {Time: 50 * time.Millisecond, Memory: 2e9},
		"memory limit": {Time: time.Minute, Memory: 1e6},
	} {
		body, err := io.ReadAll(post(t.Context(), t, start(t, limits).URL+"/api/solve", jobs.Request{Text: endless},
			nil).Body)
		if err != nil || !strings.Contains(string(body), want) || !strings.Contains(string(body), "INCOMPLETE") {
			t.Errorf("%s: %v: %.300s", want, err, body)
		}
	}
}

func TestAClassNeedsATrueMember(t *testing.T) {
	s := start(t, roomy)
	for member, want := range map[string]string{
		"[1,2]":  "Member 2",
		"[1,1]":  "no solution",
		"[1,99]": "no solution",
		"[1]":    "no solution",
		"?":      "no solution",
	} {
		asked := jobs.Request{Text: "find v[2] in 1..2; distinct(v); symmetry mirror(v)", Member: member}
		body, _ := io.ReadAll(post(t.Context(), t, s.URL+"/api/class", asked, nil).Body)
		if !strings.Contains(string(body), want) {
			t.Errorf("%s: %.200s", member, body)
		}
	}
}
