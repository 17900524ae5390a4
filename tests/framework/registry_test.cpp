#include <descry/abi.hpp>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

TEST_CASE_METHOD(Toybox, "an unknown stage names near matches, folders and refused libraries") {
  const std::string toys = read_file(toy_folder + "/toys.so");
  std::string newer = toys;
  const PluginDescriptor descriptor;
  ++newer[newer.find(descriptor.magic.data()) + offsetof(PluginDescriptor, abi)];
  write("more/newer.so", newer);
  write("more/short.so", toys.substr(0, toys.size() / 2));
  write("more/text.so", "hello");
  write("more/twin.so", toys);
  write("more/other.so", read_file(toy_folder + "/not_a_plugin.so"));
  write("more/unlinked.so", read_file(toy_folder + "/missing_symbol.so"));
  environment["DESCRY_PLUGIN_PATH"] += ":more";

  const std::string error = mistake("extends: toy\nstages: {features: {use: frist}}");
  CHECK_THAT(error, mentions("p.yaml:2:26: there is no stage \"frist\"; did you mean \"first\"?"));
  CHECK_THAT(error, mentions("searched more") && mentions("lib/descry/plugins"));
  CHECK_THAT(error, mentions("newer.so: it was built for SDK version 2"));
  CHECK_THAT(error, mentions("short.so: the file is cut short"));
  CHECK_THAT(error, mentions("text.so: it is not a shared library"));
  CHECK_THAT(error, mentions("twin.so: its stage \"toy\" is also in"));
  CHECK_THAT(error, mentions("other.so: it is not a Descry plugin"));
  CHECK_THAT(error, mentions("unlinked.so: it cannot be loaded") && mentions("defined_nowhere"));
}

TEST_CASE_METHOD(Toybox, "plugins come from where they are named, never the working directory") {
  write("toys.so", read_file(toy_folder + "/toys.so"));
  environment["DESCRY_PLUGIN_PATH"] = ":";
  CHECK(descry({"check", "toy"}).status == 2);
  CHECK(descry({"check", "toy", "--plugin-path", "."}).status == 0);
  write("sub/p.yaml", "extends: ../toy\nplugins: ../toys.so");
  CHECK(descry({"check", "sub/p.yaml"}).status == 0);
}

TEST_CASE_METHOD(Toybox, "a run that needs no PCL loads none") {
  const std::string loaded =
      run({"env", "LD_DEBUG=files", program({})[0], "check", "fpfh-bow-svm"}).err;
  CHECK_THAT(loaded, mentions("descriptors.so") && !mentions("libpcl"));
}

}  // namespace
}  // namespace descry::test
