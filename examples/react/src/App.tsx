import type { LastCall, Seat, User } from "lastcall-client";
import { useUser } from "lastcall-client/react";
import { useState } from "react";
import { Game } from "./Game";
import { Home } from "./Home";
import { SignIn } from "./SignIn";

export function App({ api }: { api: LastCall }) {
  const { me, signIn } = useUser(api);
  return <main>{me ? <SignedIn key={me.token} me={me} /> : <SignIn signIn={signIn} />}</main>;
}

function SignedIn({ me }: { me: User }) {
  const [seat, setSeat] = useState<Seat | null>(null);
  return seat ? (
    <Game seat={seat} onBack={() => setSeat(null)} />
  ) : (
    <Home me={me} onSeat={setSeat} />
  );
}
