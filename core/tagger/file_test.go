package tagger_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"nerprobe/core/corpus/corpustest"
	"nerprobe/core/tagger"
)

func reloaded(t failer, m *tagger.Model) *tagger.Model {
	t.Helper()
	loaded, err := tagger.Load("saved.model", bytes.NewReader(saved(t, m)))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// stored is a model that the first release saved.
func stored(t failer, kind string) []byte { return storedAt(t, kind, 1) }

// storedAt is the model of one version. Never change one: add another for a new version.
func storedAt(t failer, kind string, version int) []byte {
	t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("testdata/%s-%d.model.base64", kind, version))
	if err != nil {
		t.Fatal(err)
	}
	file, err := base64.StdEncoding.DecodeString(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

const signature = "nerprobe model\n"

// sealed gives some bytes the checksum that gets them read.
func sealed(body []byte) []byte {
	return binary.BigEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func unsealed(file []byte) []byte { return file[:len(file)-crc32.Size] }

func TestTrainingRebuildsTheStoredModels(t *testing.T) {
	c := invented(30)
	for _, kind := range tagger.Kinds {
		for version := 1; version <= kind.Version; version++ {
			old, _ := tagger.KindAt(kind.Name, version)
			m, err := tagger.Prepare(c).TrainKind(old, c.All()[:20], c.All()[20:], 1, nil)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(saved(t, m), storedAt(t, kind.Name, version)) {
				t.Errorf("version %d of the %s has changed, so recipes that name it would give other results", version, kind.Name)
			}
		}
	}
}

func TestStoredModelsOpenAndTag(t *testing.T) {
	for kind, want := range map[string]string{
		tagger.Perceptron: "Dr Quentin/B-PER flew to Zagreb/B-LOC .",
		tagger.Lookup:     corpustest.Show(invented(2))[1],
	} {
		file := stored(t, kind)
		m, err := tagger.Load("stored.model", bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		checkTags(t, m, want)
		if !bytes.Equal(saved(t, m), file) {
			t.Errorf("the %s lost something in loading", kind)
		}
	}
}

func checkRefused(t *testing.T, file []byte, want string) {
	t.Helper()
	_, err := tagger.Load("bad.model", bytes.NewReader(file))
	if err == nil || !strings.HasPrefix(err.Error(), "bad.model: ") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}

func TestOtherAndNewerFilesAreRefused(t *testing.T) {
	changed := func(from, to string) []byte {
		return sealed(bytes.Replace(unsealed(stored(t, tagger.Lookup)), []byte(from), []byte(to), 1))
	}
	checkRefused(t, nil, "not a nerprobe model")
	checkRefused(t, []byte("Mira B-PER\nleft O\nOslo B-LOC\n"), "not a nerprobe model")
	checkRefused(t, []byte(signature+"\x02anything"), "format 2, and this nerprobe reads up to 1")
	checkRefused(t, changed("lookup\x01", "lookup\x02"), `version 2 of the tagger "lookup"`)
	checkRefused(t, changed("lookup", "forest"), `version 1 of the tagger "forest"`)
	checkRefused(t, changed("LOC", "ZOO"), "damaged")
	checkRefused(t, changed("\x03\x03LOC", "\x02"), "damaged") // cells of a type that is not listed
	checkRefused(t, sealed(append(unsealed(stored(t, tagger.Lookup)), 0)), "damaged")

	crowded := binary.AppendUvarint([]byte(signature+"\x01\x06lookup\x01\x01\x00"), 2000)
	for key := range uint64(2000) {
		crowded = append(binary.BigEndian.AppendUint64(crowded, key), 1, 0)
	}
	checkRefused(t, sealed(append(crowded, 0)), "damaged")
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	file := stored(t, tagger.Lookup)
	for at := len(signature) + 1; at < len(file); at++ {
		checkRefused(t, file[:at], "damaged or cut short")
		file[at] ^= 0x10
		checkRefused(t, file, "damaged or cut short")
		file[at] ^= 0x10
	}
}

func FuzzLoad(f *testing.F) {
	text := invented(2)
	for _, kind := range tagger.Kinds {
		f.Add(unsealed(saved(f, train(f, kind.Name, text, []int{1}, nil, 1))))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		m, err := tagger.Load("fuzz.model", bytes.NewReader(sealed(body)))
		if err != nil {
			return
		}
		want := corpustest.Show(text.With(m.Tag(text, text.All())))
		if got := corpustest.Show(text.With(reloaded(t, m).Tag(text, text.All()))); !slices.Equal(got, want) {
			t.Errorf("saved again, the model gives %q and not %q", got, want)
		}
	})
}
