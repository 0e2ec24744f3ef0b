#pragma once

#include "tools/cli/command_line.hpp"
#include "tools/cli/interrupt.hpp"
#include "tools/cli/output.hpp"
#include "tools/viewer/host/present.hpp"

namespace sortie {

/// What the commands that serve the viewer's page have in common.
struct PageFlags {
    int port = 0;

    void declare(CommandLine& command) {
        command.number("--http-port", port, 0, 65535, "The page's port; 0 picks a free one");
    }

    /// Until it is interrupted.
    Exit serve(viewer::Show& show) const {
        catch_interrupts();
        viewer::present(
            show, static_cast<std::uint16_t>(port),
            [](const std::string& url) { print_text("open " + url + "\n"); }, interrupted);
        return Exit::success;
    }
};

}  // namespace sortie
