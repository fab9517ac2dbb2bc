/* oxlint-disable import/no-unassigned-import */

// One test file, so that the tarball is packed and installed once: packing rebuilds dist/, which
// files that ran side by side would pull from under each other.

import "./checks/installing.ts";
import "./checks/contents.ts";
import "./checks/manual.ts";
import "./checks/types.ts";
import "./checks/bundlers.ts";
import "./checks/side-effects.ts";
import "./checks/fallback.ts";
import "./checks/commonjs.ts";
import "./checks/test-runners.ts";
import "./checks/hosts.ts";
import "./checks/chromium.ts";
import "./checks/workerd.ts";
