# Online gradient descent, over JSON lines. It needs the jsonlite package.
#   arena run --learner 'lines:Rscript examples/r/descent.R' --adversary rectangle --horizon 1000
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
    say('{"learners": [{"needs_domain": true, "player": {"name": "descent", "version": "1",',
        '"parameters": [{"name": "eta", "default_value": "0.01"}]}}]}')
  } else if (!is.null(request$start)) {
    x <- request$start$start
    eta <- request$start$parameters$eta$number
    say('{"accept": {}}')
  } else {
    feedback <- request$turn$feedback
    if (!is.null(feedback)) {
      say('{"project": ', point(x - eta * feedback$gradient$values), "}")
      x <- hear()$point$values
    }
    say('{"action": {"coordinates": ', point(x), "}}")
  }
}
