// The page's address holds the open conversation and the pinned hints, so a reload or a link brings them back.

export function addressed(name) {
  return new URLSearchParams(location.search).get(name)?.trim() || null;
}

// A null takes its parameter out.
export function addressWith(changes) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address.href;
}
