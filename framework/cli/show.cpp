#include "cli/commands.hpp"

namespace descry {

void commands::show(const Arguments&) { throw Error("`descry show` is not written yet"); }

}  // namespace descry
