cmake_minimum_required(VERSION 3.25)
project(step_world CXX)

find_package(sortie REQUIRED COMPONENTS cxx)
add_executable(step_world step_world.cpp)
target_link_libraries(step_world PRIVATE sortie::game)
