package domain

import "errors"

// ByOracle is a set that the adversary does not describe, but answers for as a game.Oracle. Its game
// must have a Ball and a Diameter. It cannot be a part of another domain. Only the arena can reach
// that oracle, so Diameter, Project and Minimize panic: a learner calls its game.Arena instead.
type ByOracle struct{ Dim int }

const onlyTheArena = "domain: only the arena can compute on a domain by oracle"

// Dimension implements Domain.
func (o ByOracle) Dimension() int { return o.Dim }

// Diameter panics.
func (ByOracle) Diameter() float64 { panic(onlyTheArena) }

// Project panics.
func (ByOracle) Project([]float64) { panic(onlyTheArena) }

// Minimize panics.
func (ByOracle) Minimize([]float64) Vertex { panic(onlyTheArena) }

// validate is reached only from a domain that has this one as a part.
func (ByOracle) validate() error { return errors.New("a domain by oracle cannot be a part of another") }

func (o ByOracle) validateWhole() error { return checkSize("the dimension", o.Dim, MaxDimension) }

func (ByOracle) centre() []float64 { panic(onlyTheArena) }

func (ByOracle) room([]float64) (span int, radius float64) { return 0, 0 }
