import { serve } from "./jobs.js";

const listen = serve((reply) => self.postMessage(reply));
self.onmessage = (event) => listen(event.data);
