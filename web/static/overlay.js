// The overlay only looks.

import { keepLive } from "./live.js";

keepLive((update) => update());
