// Package docs holds the manual, for the playground to show.
package docs

import "embed"

// Pages has each page, in Markdown.
//
//go:embed *.md
var Pages embed.FS
