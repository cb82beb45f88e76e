package cli

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/regret-arena/arena/internal/report"
	"github.com/regret-arena/arena/internal/stats"
	"github.com/regret-arena/arena/internal/store"
	"github.com/regret-arena/arena/internal/tournament"
)

// tournamentFlags say how a tournament is played. No number depends on them.
type tournamentFlags struct {
	playerFlags
	jobs     int
	quiet    bool
	keepPlan bool
	// shared is whether other processes play parts of the tournament.
	shared bool
}

func (t *tournamentFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&t.jobs, "jobs", runtime.GOMAXPROCS(0), "how many streams of matches to play at once")
	t.playerFlags.register(cmd)
}

func (t *tournamentFlags) open(
	cmd *cobra.Command,
	file *tournament.File,
	folder store.Folder,
) (*tournament.Tournament, error) {
	memory, err := t.settle(cmd)
	if err != nil {
		return nil, err
	} else if t.jobs < 1 {
		return nil, errors.New("--jobs must be at least 1")
	}
	options := tournament.Options{
		Players:     t.roster,
		Jobs:        t.jobs,
		MoveTimeout: t.moveTimeout,
		Memory:      memory,
		KeepPlan:    t.keepPlan,
		Shared:      t.shared,
	}
	if file.MoveTimeout != nil && !cmd.Flags().Changed("move-timeout") {
		options.MoveTimeout = *file.MoveTimeout
	}
	opened, err := tournament.Open(cmd.Context(), file, folder, options)
	if err != nil {
		return nil, err
	}
	for _, name := range opened.Changed {
		warn(cmd, "%s has changed since this folder's last run, so its matches are played anew", name)
	}
	consequence := "none of its stored matches is used"
	if t.shared {
		consequence = "its stored matches may be stale, though the parts of a tournament have to use them"
	}
	unversioned := opened.Unversioned()
	for _, name := range slices.Sorted(maps.Keys(unversioned)) {
		warn(cmd, "%s may change unnoticed, so %s: %.300s", name, consequence, unversioned[name])
	}
	broken := opened.Broken()
	for _, name := range slices.Sorted(maps.Keys(broken)) {
		warn(cmd, "the %s does not start, so its matches will fail: %v", name, broken[name])
	}
	return opened, nil
}

// play plays what is left of a shard. It writes the report, and returns its
// analysis, unless other shards have matches left.
func (t *tournamentFlags) play(
	cmd *cobra.Command,
	file *tournament.File,
	folder store.Folder,
	shard tournament.Shard,
) (*stats.Analysis, error) {
	opened, err := t.open(cmd, file, folder)
	if err != nil {
		return nil, err
	}
	if opened.DrewSalt && shard.Count > 1 {
		warn(
			cmd,
			"drew a new salt: a shard that plays into another folder must start from a copy of %s",
			folder.Path("salt"),
		)
	}
	work, err := opened.Work(shard)
	if err != nil {
		return nil, err
	}
	warnOfDamage(cmd, work.Damaged)
	warnOfOutdated(cmd, work.Outdated, "playing them again")
	warnOfUnmeasured(cmd, work.Unmeasured, "playing them again")
	played, err := playWithProgress(cmd, opened, work.Pending)
	if cmd.Context().Err() != nil || errors.Is(err, tournament.ErrStorage) {
		warn(
			cmd,
			"%v. Stopped with %d of %d matches stored: the same command plays the rest.",
			err,
			work.Stored+played,
			work.Stored+len(work.Pending),
		)
		return nil, exitFault
	} else if err != nil {
		return nil, err
	}
	if !t.quiet {
		fmt.Fprintf(
			cmd.OutOrStdout(),
			"Played %s; %d already stored.\n",
			english.Plural(played, "match", ""),
			work.Stored,
		)
	}
	if shard.Count > 1 {
		// Other shards may have ended in the meantime.
		if work, err = opened.Work(shard); err != nil {
			return nil, err
		} else if work.Elsewhere > 0 {
			fmt.Fprintf(
				cmd.OutOrStdout(),
				"Other shards have %d left. Once their folders are copied together, 'arena report' writes the report.\n",
				work.Elsewhere,
			)
			return nil, nil
		}
	}
	return report.Write(folder, &opened.Plan)
}

func playWithProgress(cmd *cobra.Command, t *tournament.Tournament, entries []tournament.Entry) (played int, _ error) {
	var done tournament.Progress
	bar := newProgress(cmd, t.Rounds(entries), "rounds", func(int64) string {
		return fmt.Sprintf("%s: %d / %d matches", t.Plan.Title, done.Matches.Load(), len(entries))
	})
	defer bar.close()
	bar.follow(done.Rounds.Load)
	err := t.Play(cmd.Context(), entries, &done)
	return int(done.Matches.Load()), err
}

func warnOfDamage(cmd *cobra.Command, places []string) {
	if len(places) > 0 {
		warn(
			cmd,
			"%s cannot be read, starting at %s; a match stored only there counts as not played",
			english.Plural(len(places), "line", ""),
			places[0],
		)
	}
}

func warnOfOutdated(cmd *cobra.Command, matches int, remedy string) {
	if matches > 0 {
		warn(
			cmd,
			"an earlier release stored %s that a fix since may change: %s",
			english.Plural(matches, "match", ""),
			remedy,
		)
	}
}

func warnOfUnmeasured(cmd *cobra.Command, matches int, remedy string) {
	if matches > 0 {
		warn(cmd, "a measure, a witness or a round of the curve that is now asked for is missing from %s: %s",
			english.Plural(matches, "stored match", "stored matches"), remedy)
	}
}
