#include "cli/commands.hpp"

namespace descry {

void commands::report(const Arguments&) { throw Error("`descry report` is not written yet"); }

}  // namespace descry
