package session

import "nerprobe/core/format"

// A Stated file is one whose role needs no guess, as on the command line.
type Stated struct {
	Role     Role
	Inputs   []format.Input
	Reading  Reading
	Pair     bool   // it has a column of gold labels and one of predictions
	System   string // of predictions; those with one name are runs
	Reported string
}

// Assemble makes a session of a corpus and predictions for its part that is scored, which may be empty.
func Assemble(files []Stated, settings Settings, part string) (*Session, error) {
	return New(nil).step(func(s *Session) error {
		s.Settings, s.Part = settings, part
		for _, stated := range files {
			f := s.newFile(stated.Role, s.newID(), stated.Inputs...)
			f.Reading, f.Pair = stated.Reading, stated.Pair
			if s.Kept = append(s.Kept, f); f.Role == Predictions {
				f.Place.Test = standardTest
				f.Run = s.newRun(run{Family: stated.System, Name: stated.System, Reported: stated.Reported})
			}
		}
		_, err := s.corpus()
		return err
	})
}
