% Online gradient descent, over JSON lines.
%   arena run --learner 'lines:octave-cli examples/octave/descent.m' --adversary rectangle --horizon 1000
crash_dumps_octave_core(false);
% fgetl would wait for the line after the one that it returns.
hear = @() jsondecode(input('', 's'));
% jsonencode would round the numbers.
point = @(x) ['{"values": [' sprintf('%.17g,', x)(1:end - 1) ']}'];
function say(line)
  puts([line "\n"]);
  fflush(stdout);
end

while true
  request = hear();
  if isfield(request, 'describe')
    say(['{"learners": [{"needs_domain": true, "player": {"name": "descent", "version": "1",' ...
         '"parameters": [{"name": "eta", "default_value": "0.01"}]}}]}']);
  elseif isfield(request, 'start')
    x = request.start.start;
    eta = request.start.parameters.eta.number;
    say('{"accept": {}}');
  else
    if isfield(request.turn, 'feedback')
      say(['{"project": ' point(x - eta * request.turn.feedback.gradient.values) '}']);
      x = hear().point.values;
    end
    say(['{"action": {"coordinates": ' point(x) '}}']);
  end
end
