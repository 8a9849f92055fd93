# The same values as the embedded server's, in Temporal.java.
frontend.enableServerVersionCheck: [{value: false}]
history.transferProcessorMaxPollRPS: [{value: 10000}]
system.enableActivityEagerExecution: [{value: true}]
system.enableEagerWorkflowStart: [{value: true}]
history.visibilityProcessorMaxPollRPS: [{value: 2}]
history.visibilityTaskBatchSize: [{value: 500}]
system.forceSearchAttributesCacheRefreshOnRead: [{value: false}]
