import type { useUser } from "lastcall-client/react";
import { useRefusal } from "./useRefusal";

export function SignIn({ signIn }: Pick<ReturnType<typeof useUser>, "signIn">) {
  const [refusal, attempt] = useRefusal();
  return (
    <>
      <h1>Play online</h1>
      <form action={(form) => attempt(signIn({ name: String(form.get("name")) }))}>
        <label>
          Your name <input name="name" required />
        </label>
        <button type="submit">Start</button>
      </form>
      <form action={(form) => attempt(signIn({ token: String(form.get("token")) }))}>
        <label>
          Or the key from your other device <input name="token" autoComplete="off" required />
        </label>
        <button type="submit">Continue</button>
      </form>
      <p role="alert">{refusal}</p>
    </>
  );
}
