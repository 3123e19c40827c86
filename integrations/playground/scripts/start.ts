import { serve } from "./serve";

console.log(`The playground is at ${(await serve()).address} until you press Ctrl+C.`);
