/* What each job came to, as the cache records it. */
#pragma once

#include "job/batch/batch.h"
#include "job/job.h"

typedef enum FileCheck { BY_SIZE, BY_CONTENT } FileCheck;

/* Pending unless the job's record is current and its files are as it left them. False if memory is
 * short. */
bool result_recall(const Batch *batch, const BatchJob *job, FileCheck check, JobResult *out);
bool result_record(const Batch *batch, const BatchJob *job, const JobResult *result, Diag *diag);
/* Adds the name under which this very job was last done, if there is one. Check `out->failed`. */
bool result_find_name(const Batch *batch, const BatchJob *job, Buffer *out);

/* Reads the files that a render wrote. */
bool result_take_files(JobResult *result, const Outcome *outcome, Diag *diag);
/* Keeps the measures of a prepared sim's first run. False if memory is short. */
bool result_take_measures(JobResult *result, const Sim *sim);
/* Keeps the warnings among the messages. False if memory is short. */
bool result_take_warnings(JobResult *result, const Diag *said);
void result_free(JobResult *result);
