package document

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"citetrap/internal/cache"
)

const (
	pdfTimeLimit = 2 * time.Minute
	// 1 GiB, in WebAssembly's pages of 64 KiB.
	pdfMemoryLimit = 1 << 14
)

// pdfEngines is PDFium as WebAssembly: it needs no cgo, and a hostile file can
// reach neither the disk nor the network from there.
var pdfEngines = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(pdfMemoryLimit).
		WithCloseOnContextDone(true)
	// Compiling takes seconds.
	if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(cache.Dir(), "pdfium")); err == nil {
		config = config.WithCompilationCache(cache)
	}
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal: runtime.GOMAXPROCS(0), RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
})

// PDFium puts one of these in place of a hyphen that ends a line.
var lineEndHyphens = strings.NewReplacer("\x02", "", "\ufffe", "")

// readPDF makes a block of each page, since a PDF marks no paragraphs.
func readPDF(content []byte) (Document, error) {
	engines, err := pdfEngines()
	if err != nil {
		return Document{}, fmt.Errorf("the PDF reader cannot start: %w", err)
	}
	engine, err := engines.GetInstanceWithContext(context.Background())
	if err != nil {
		return Document{}, fmt.Errorf("the PDF reader cannot start: %w", err)
	}
	limit := time.AfterFunc(pdfTimeLimit, func() { _ = engine.Kill() })
	d, err := readPages(engine, content)
	if !limit.Stop() {
		return Document{}, fmt.Errorf("reading the PDF took longer than the limit of %s", pdfTimeLimit)
	}
	_ = engine.Close() // the text is already out of it
	if err != nil {
		return Document{}, fmt.Errorf("the PDF is damaged or locked: %w", err)
	}
	return d, nil
}

func readPages(engine pdfium.Pdfium, content []byte) (d Document, err error) {
	file, err := engine.OpenDocument(&requests.OpenDocument{File: &content})
	if err != nil {
		return d, err
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return d, err
	}
	for at := range count.PageCount {
		page, err := pageText(engine, requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: at}})
		if err != nil {
			return d, fmt.Errorf("page %d: %w", at+1, err)
		}
		d.add(Block{Text: lineEndHyphens.Replace(page), Place: fmt.Sprint("page ", at+1)})
	}
	return d, nil
}
