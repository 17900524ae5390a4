#pragma once

#include <memory>
#include <vector>

#include "plan/wiring.hpp"

namespace descry {

struct SplicedStage : StageSpec {
  std::shared_ptr<const Trained> trained;
};

/// The pipeline's stages, with each `use: model` replaced by the stages of its file.
std::vector<SplicedStage> splice_models(const Pipeline& pipeline, Registry& registry);

}  // namespace descry
