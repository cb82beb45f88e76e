package geometry_test

import (
	"fmt"
	"log"

	"github.com/regret-arena/arena/pkg/game/domain"
	"github.com/regret-arena/arena/pkg/game/geometry"
)

// Is gradient descent safe on this map, and if not, what can an attack take?
func Example() {
	g, err := geometry.New(geometry.Formula{Box: domain.Cube(2, -1, 1), Coordinates: []string{"x1", "x2 + x1^2/2"}})
	if err != nil {
		log.Fatal(err)
	}
	found, _ := g.Compatibility()
	loop, _ := g.FindRectangle()
	fmt.Printf("compatible: %t; regret a round: %.2f\n", found.Compatible, g.Rate(loop))
	// Output: compatible: false; regret a round: 0.46
}
