import { join } from "node:path";

export const EXTENSION = join(__dirname, "../..");
export const CHECKOUT = join(EXTENSION, "../..");

/** The program under test. */
export const ROOTSIG = process.env.ROOTSIG ?? join(CHECKOUT, "target/debug/rootsig");
