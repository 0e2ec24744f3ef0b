add_subdirectory(core)
add_subdirectory(content)
add_subdirectory(level)
add_subdirectory(nav)
add_subdirectory(bake)
add_subdirectory(rules)
add_subdirectory(net)
add_subdirectory(client)

# A tick spends much of its time in these, so they are optimised as sim is.
foreach(name core level nav)
    target_compile_options(sortie_${name} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()
