// Online gradient descent, written from the .proto files alone. After `npm ci` in this folder:
//   arena run --learner 'exec:node examples/node/descent.js' --adversary rectangle --horizon 1000
const path = require("node:path");
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

const includeDirs = [path.join(__dirname, "../../proto")];
const { Learner } = grpc.loadPackageDefinition(loader.loadSync("arena/v1/learner.proto", { includeDirs })).arena.v1;

// One match. Each yield sends a reply, and gives back the next request.
function* descend(start) {
  const eta = start.parameters.eta.number;
  let x = start.start;
  yield { accept: {} };
  for (;;) {
    const { turn } = yield { action: { coordinates: { values: x } } };
    const { point } = yield { project: { values: x.map((xi, i) => xi - eta * turn.feedback.gradient.values[i]) } };
    x = point.values;
  }
}

const server = new grpc.Server({ "grpc.max_receive_message_length": 256 << 20 });
server.addService(Learner.service, {
  describe(_, respond) {
    const player = { name: "descent", version: "1", parameters: [{ name: "eta", defaultValue: "0.01" }] };
    respond(null, { learners: [{ player, needsDomain: true }], features: { lanes: 64 } });
  },
  play(stream) {
    const matches = new Map();
    stream.on("data", ({ requests, ended = [] }) => {
      for (const lane of ended) matches.delete(lane);
      const replies = requests.map(({ lane = 0, ...request }) => {
        if (request.start) matches.set(lane, descend(request.start));
        return { lane, ...matches.get(lane).next(request).value };
      });
      stream.write({ replies });
    });
    stream.on("end", () => stream.end());
  },
});

const launched = process.env.ARENA_LISTEN;
server.bindAsync(launched ?? "127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  if (!launched) console.log(`serving; give the arena --learner 'grpc://127.0.0.1:${port}/descent'`);
});
