// Node and the engines are used without their declarations, which would take a minute to check.
declare module "node:*";
declare module "three";
declare module "three/*";
declare module "@babylonjs/*";
declare const process: any, Buffer: any;
