// Sites on one host share their storage, locks and channels, so all that Petri names there starts with this.
export const site = `petri ${new URL(".", location.href).pathname}`;

// Of this page, until it is closed or loaded again.
export const tabName = `${site} ${Math.random()}`;
