#pragma once

#include "cli/arguments.hpp"

namespace descry::commands {

void demo(const Arguments& arguments);
void info(const Arguments& arguments);
void check(const Arguments& arguments);
void graph(const Arguments& arguments);
void stages(const Arguments& arguments);
void pipelines(const Arguments& arguments);
void run(const Arguments& arguments);
void evaluate(const Arguments& arguments);
void compare(const Arguments& arguments);
void train(const Arguments& arguments);
void predict(const Arguments& arguments);
void report(const Arguments& arguments);
void show(const Arguments& arguments);
void cache(const Arguments& arguments);
void plugin_new(const Arguments& arguments);
void plugin_test(const Arguments& arguments);
void schema(const Arguments& arguments);
void manual(const Arguments& arguments);
void completion(const Arguments& arguments);

}  // namespace descry::commands
