cmake_minimum_required(VERSION 3.20)
project(@NAME@ CXX)
find_package(Descry REQUIRED HINTS "@PREFIX@")
descry_add_plugin(@NAME@ @NAME@.cpp TEST @NAME@_test.cpp)
