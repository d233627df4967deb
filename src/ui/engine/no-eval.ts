// zod tries `new Function` as its first schema is built, which the content security policy forbids.
import { config } from "zod";

config({ jitless: true });
