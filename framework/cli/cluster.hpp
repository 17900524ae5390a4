#pragma once

#include "cli/arguments.hpp"

namespace descry {

/// `compare --shard K/N`: does one share of the work, as far as the other shards allow.
void run_shard(const Arguments& arguments);

/// `compare --slurm N`: queues rounds of shards, and then the command that writes the results.
void submit_to_slurm(const Arguments& arguments);

}  // namespace descry
