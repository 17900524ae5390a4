#pragma once

#include "runtime/demands.hpp"

namespace descry {

/// Groups siblings. The same demands give the same jobs in the same order.
std::vector<Job> jobs_for(Run& run, const Demands& demands);

/// The tables that the jobs read, less what is there already.
std::vector<Want> tables_of(Run& run, const std::vector<Job>& jobs);

/// Fills those tables in one pass. Refuses as soon as it is plain that a job's rows would outgrow
/// the memory.
void fill_tables(Run& run, const std::string& title, const std::vector<Job>& jobs);

/// Runs as many jobs side by side as the memory allows. Their tables must be filled.
void run_jobs(Run& run, const std::vector<Job>& jobs);

}  // namespace descry
