#include <pcl/console/print.h>

#include <descry/plugin.hpp>

// PCL would print a warning for each point that it leaves out; the stages count those instead.
[[maybe_unused]] static const bool quiet =
    (pcl::console::setVerbosityLevel(pcl::console::L_ERROR), true);

DESCRY_PLUGIN("pcl", DESCRY_VERSION)
