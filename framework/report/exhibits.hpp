#pragma once

#include "evaluation/evaluate.hpp"
#include "report/json.hpp"
#include "report/report_spec.hpp"

// What a report shows that needs the samples themselves. Each adds to the evaluation's results, and
// computes in a run of its own, so that the evaluation's counts and times stay as they were.

namespace descry::report {

/// Pictures of the clouds that the best variant of each family got wrong most confidently.
void add_mistakes(Json& results, const Evaluation& evaluation, const Spec& spec);
/// How descriptors differ between views, against the offset of the views.
void add_view_offset(Json& results, const Evaluation& evaluation, const Spec& spec);
/// The lengths of the descriptors that a figure asks for.
void add_lengths(Json& results, const Evaluation& evaluation, const Spec& spec);

void write_predictions(std::ostream& csv, const Evaluation& evaluation, const Spec& spec);

/// The best variant of each family, best first.
std::vector<std::size_t> family_leaders(const Evaluation& evaluation);
/// The candidate that `tune` chose most often.
std::size_t usual_candidate(const Evaluation& evaluation, std::size_t variant);
/// The nodes on a variant's test path that give a type and need no training, from the source down.
std::vector<int> untrained_nodes(const Evaluation& evaluation, std::size_t variant, int seed,
                                 const TypeName& type);

}  // namespace descry::report
