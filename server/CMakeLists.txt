# Only a dedicated server needs these, and they may use POSIX. The rest runs inside a game too.
set(daemon line_writer.cpp log.cpp metrics.cpp operation/admin.cpp operation/agones.cpp
    operation/agones_sidecar.cpp operation/routes.cpp recovery/crash_signals.cpp udp_server.cpp)
list(TRANSFORM daemon PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")

sortie_library(server . tool WITHOUT ${daemon} PRIVATE Threads::Threads
    PUBLIC sortie::sim sortie::replication sortie::transport nlohmann_json::nlohmann_json)
target_compile_definitions(sortie_server PUBLIC SORTIE_VERSION="${PROJECT_VERSION}")

if(SORTIE_PROGRAM)
    sortie_batches(batches sortie_daemon tool "${CMAKE_CURRENT_SOURCE_DIR}" SOURCES ${daemon})
    add_library(sortie_daemon STATIC ${batches})
    add_library(sortie::daemon ALIAS sortie_daemon)
    target_link_libraries(sortie_daemon PUBLIC sortie::server
        PRIVATE spdlog::spdlog PkgConfig::prometheus)
    sortie_use_profile(sortie_daemon tool)
endif()
