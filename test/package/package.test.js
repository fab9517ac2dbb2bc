/* oxlint-disable import/no-unassigned-import */

// One test file, so that the tarball is packed and installed once: packing rebuilds dist/, which
// files that ran side by side would pull from under each other.

import "./checks/installing.js";
import "./checks/contents.js";
import "./checks/types.js";
import "./checks/bundlers.js";
import "./checks/side-effects.js";
import "./checks/fallback.js";
