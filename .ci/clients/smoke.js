const assert = require("node:assert/strict");
const { Camunda8 } = require("@camunda8/sdk");

const camunda = new Camunda8({
  CAMUNDA_AUTH_STRATEGY: "NONE",
  CAMUNDA_LOG_LEVEL: "none",
  ZEEBE_CLIENT_LOG_LEVEL: "NONE",
  ZEEBE_GRPC_ADDRESS: `grpc://${process.env.GRPC_ADDRESS}`,
  ZEEBE_REST_ADDRESS: process.env.REST_URL,
});
const double = (job) => job.complete({ doubled: job.variables.n * 2 });

async function overRest() {
  const client = camunda.getCamundaRestClient();
  assert.match((await client.getTopology()).gatewayVersion, /^8\./);
  const { processes } = await client.deployResourcesFromFiles(["smoke.bpmn"]);
  assert.equal(processes[0].processDefinitionId, "smoke");

  const variables = { jobType: "rest", n: 21 };
  const started = await client.createProcessInstance({ processDefinitionId: "smoke", variables });
  const [job] = await client.activateJobs({ type: "rest", worker: "smoke", timeout: 60_000, maxJobsToActivate: 1 });
  assert.equal(job.processInstanceKey, started.processInstanceKey);
  assert.equal(job.variables.n, 21);
  await double(job);
  const found = await client.searchProcessInstances({ filter: { processInstanceKey: started.processInstanceKey } });
  assert.equal(found.items[0].state, "COMPLETED");
}

async function overGrpc() {
  const client = camunda.getZeebeGrpcApiClient();
  assert.match((await client.topology()).gatewayVersion, /^8\./);
  const { deployments } = await client.deployResource({ processFilename: "smoke.bpmn" });
  assert.equal(deployments[0].process.bpmnProcessId, "smoke");
  const started = await client.createProcessInstance({ bpmnProcessId: "smoke", variables: { jobType: "nobody" } });
  await client.cancelProcessInstance(started.processInstanceKey);

  client.createWorker({ taskType: "polled", taskHandler: double });
  await client.streamJobs({ type: "streamed", worker: "smoke", timeout: 60_000, taskHandler: double, pollInterval: 0 });
  for (const jobType of ["polled", "streamed"]) {
    const request = { bpmnProcessId: "smoke", variables: { jobType, n: 21 }, requestTimeout: 60_000 };
    assert.equal((await client.createProcessInstanceWithResult(request)).variables.doubled, 42);
  }
}

// A promise that never settles must not pass for success.
process.exitCode = 1;
overRest()
  .then(overGrpc)
  .then(() => {
    console.log("@camunda8/sdk works over REST and gRPC");
    process.exit(0);
  });
