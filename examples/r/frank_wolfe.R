# Online Frank-Wolfe, over JSON lines. It sends plain coordinates, and the arena proves the hull rule for it.
#   arena run --learner 'lines:Rscript examples/r/frank_wolfe.R' --adversary assignment --horizon 1000 --budget T
input <- file("stdin", "r")
hear <- function() {
  line <- readLines(input, n = 1)
  if (length(line) == 0) quit()
  jsonlite::parse_json(line, simplifyVector = TRUE)
}
say <- function(...) {
  cat(..., "\n", sep = "")
  flush(stdout())
}
# toJSON would round the numbers.
point <- function(x) paste0('{"values": [', paste(sprintf("%.17g", x), collapse = ","), "]}")

repeat {
  request <- hear()
  if (!is.null(request$describe)) {
    say('{"learners": [{"player": {"name": "frank-wolfe", "version": "1"}}]}')
  } else if (!is.null(request$start)) {
    game <- request$start
    ratio <- 3 / as.numeric(game$rules$horizon)
    eta <- game$diameter / (2 * game$lipschitz) * ratio^0.75
    x <- game$ball$centre
    gradients <- 0
    say('{"accept": {}}')
  } else {
    feedback <- request$turn$feedback
    if (!is.null(feedback)) {
      gradients <- gradients + feedback$gradient$values
      say('{"oracle": {"direction": ', point(x - game$ball$centre + eta * gradients), "}}")
      x <- x + min(1, sqrt(ratio)) * (hear()$point$values - x)
    }
    say('{"action": {"coordinates": ', point(x), "}}")
  }
}
