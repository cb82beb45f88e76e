// Package slurm runs a tournament's matches as a job array, through Slurm's own commands.
//
// It asks only whether tasks are still in the queue, which needs no accounting
// database. What they achieved is read from the results folder, never from an exit status.
package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func command(ctx context.Context, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	// A user's default filter could hide a job, which would then be submitted twice.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "SQUEUE_") })
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf(
			"%s: %w: %s",
			name,
			err,
			cmp.Or(strings.TrimSpace(complaint.String()), "is this a Slurm cluster's login node?"),
		)
	}
	return string(output), nil
}

var maxArraySize = regexp.MustCompile(`(?m)^MaxArraySize\s*=\s*(\d+)`)

// MaxTasks returns the most tasks that an array whose indices start at 0 may have.
func MaxTasks(ctx context.Context) (int, error) {
	config, err := command(ctx, "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	if found := maxArraySize.FindStringSubmatch(config); found != nil && found[1] != "0" {
		return strconv.Atoi(found[1])
	}
	return 0, errors.New("this cluster allows no job arrays: submit jobs of your own with --shard")
}

// A Queue counts a submission's tasks that have not ended.
type Queue struct {
	Job              string
	Running, Waiting int
}

// Active reports whether any task may yet store a match.
func (q Queue) Active() bool { return q.Running+q.Waiting > 0 }

func (q Queue) String() string {
	return fmt.Sprintf("Slurm job %s has %d running and %d waiting tasks", q.Job, q.Running, q.Waiting)
}

// Queue asks after the submission by name. Asking by id is an error once Slurm
// has forgotten the job, and the id is lost if the arena dies as it submits.
func (s *Submission) Queue(ctx context.Context) (q Queue, _ error) {
	// By default squeue lists the tasks that are pending, running, suspended or completing.
	lines, err := command(ctx, "squeue", "--all", "--array", "--noheader", "--name="+s.Name, "--format=%F %T")
	for line := range strings.Lines(lines) {
		var state string
		q.Job, state, _ = strings.Cut(strings.TrimSpace(line), " ")
		if state == "RUNNING" || state == "COMPLETING" {
			q.Running++
		} else {
			q.Waiting++
		}
	}
	return q, err
}

// reserved matches the options that would make the job another than the one that is followed.
var reserved = regexp.MustCompile(`^(-[aJMW]|--(array|job-name|clusters?|wrap|wait|test-only)(=|$))`)

// CheckOptions returns an error for an sbatch option that the arena cannot pass on.
func CheckOptions(options []string) error {
	if i := slices.IndexFunc(options, reserved.MatchString); i >= 0 {
		return fmt.Errorf(
			"the sbatch option %s cannot be passed on, since the arena sizes, names and follows the job itself (see --tasks)",
			options[i],
		)
	}
	return nil
}
