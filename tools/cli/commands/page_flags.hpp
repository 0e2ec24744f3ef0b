#pragma once

#include "tools/cli/command_line.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/output.hpp"
#include "tools/viewer/host/present.hpp"

namespace sortie {

/// What the commands that serve the viewer's page have in common.
struct PageFlags {
    std::optional<int> port;

    void declare(CommandLine& command) {
        command.number(
            "--http-port", port, 0, 65535,
            "The page's port; by default, the first that is free from 7790; 0 picks any");
    }

    /// Until it is interrupted.
    Exit serve(viewer::Show& show) const {
        catch_interrupts();
        viewer::present(
            show, port ? std::optional{static_cast<std::uint16_t>(*port)} : std::nullopt,
            [](const std::string& url) { print_text("open " + url + "\n"); }, interrupted);
        return Exit::success;
    }
};

}  // namespace sortie
