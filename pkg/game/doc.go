// Package game is the arena's vocabulary: what a learner and an adversary are,
// the rules they play under, what they may claim, and what comes of a match.
//
// A match has four steps:
//
//  1. The user fixes the [Rules].
//  2. The adversary sees them in a [Setup], and proposes a [Game].
//  3. The learner gets its [View] of the game, and accepts or declines.
//  4. Each round the learner makes oracle calls and names an [Action], the
//     adversary describes a loss, and the learner gets [Feedback].
//
// No score comes from a player: the arena evaluates each loss, counts each
// call, and certifies the regret in a [Result]. Rounds are counted from 1. T is
// the horizon, G bounds the gradients, and D bounds the domain's diameter.
package game
