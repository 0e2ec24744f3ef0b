cmake_minimum_required(VERSION 3.25)
project(first_hit C)

find_package(sortie REQUIRED)
add_executable(first_hit first_hit.c)
target_link_libraries(first_hit PRIVATE sortie::c $<$<BOOL:${UNIX}>:m>)
