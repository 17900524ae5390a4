# What the report and the pictures add to the framework's build.
