package index

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"

	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"

	"citetrap/internal/cache"
)

// Open returns the index that the cache holds under the documents' digest, and builds it
// when it is missing or damaged. The file appears by rename and never changes, so
// processes need no lock.
func Open(digest string, documents []Document) (*Index, error) {
	path := cache.Derived("indexes", digest)
	if ix, err := openFile(documents, path); err == nil {
		return ix, nil
	}
	cache.Evict(path)
	ix, err := New(documents)
	if err != nil {
		return nil, err
	}
	// A cache that cannot be written costs only time, on the next start.
	_ = cache.Place(path, ix.write)
	return ix, nil
}

func openFile(documents []Document, path string) (*Index, error) {
	if err := checkCRC(path); err != nil {
		return nil, err
	}
	seg, err := new(zap.ZapPlugin).Open(path)
	if err != nil {
		return nil, err
	}
	return over(documents, []segment.Segment{seg})
}

// checkCRC tests the sum in a segment's last four bytes. bleve writes it but
// never reads it, and panics on a damaged file.
func checkCRC(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	stat, err := file.Stat()
	if err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, file, stat.Size()-crc32.Size); err != nil {
		return err
	}
	var want uint32
	if err := binary.Read(file, binary.BigEndian, &want); err != nil {
		return err
	}
	if want == 0 || sum.Sum32() != want {
		return errors.New("the index file is damaged")
	}
	return nil
}
