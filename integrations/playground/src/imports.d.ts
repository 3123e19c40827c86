// The bundler gives these files as text.

declare module "*.hlsl" {
  const text: string;
  export default text;
}

declare module "*.rootsig" {
  const text: string;
  export default text;
}
