// Package remote carries players over gRPC, in both directions.
//
// [ServeLearners] and [ServeAdversaries] put Go players behind the protocol in
// proto/arena/v1. [Dial] and [Launch] reach a server of players in any language,
// and return its players as ordinary definitions for package match to play.
package remote
